package convert

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/optjob/optjob/controller/workload"
)

const (
	trainingPrefix    = "training.kubeflow.org/"
	jobRoleLabel      = trainingPrefix + "job-role"
	replicaTypeLabel  = trainingPrefix + "replica-type"
	replicaIndexLabel = trainingPrefix + "replica-index"
	operatorLabel     = trainingPrefix + "operator-name"
)

// trainingLabel takes in the keys of earlier operators, such as job-role, tf-replica-type and mpi_role_type.
var trainingLabel = regexp.MustCompile(`^(?:training\.kubeflow\.org/|[a-z]+-)?(job-role|replica-type|replica-index)$|^mpi_role_type$`)

// replica is a role in one of Kubeflow's training kinds, such as Worker.
type replica struct {
	field, name string
	// own labels are the template's. set are those that the operator gives the role's first pod.
	own, set labels.Set
	count    int64
}

// replicasOf labels the roles as Training Operator 1.9 does, or MPI Operator 0.8 for an MPIJob of v2beta1.
func replicasOf(kind schema.GroupVersionKind, spec map[string]any) (replicas []replica) {
	key := workload.ConventionOf(kind.GroupKind()).Pods
	roles := mapping(spec, key)
	for _, role := range slices.Sorted(maps.Keys(roles)) {
		r := replica{field: trialField + ".spec." + key + "." + role, name: strings.ToLower(role),
			own: labelsOf(mapping(roles[role], "template")), count: max(member[int64](roles[role], "replicas"), 1)}
		r.set = labels.Set{operatorLabel: strings.ToLower(kind.Kind) + "-controller", replicaTypeLabel: r.name, replicaIndexLabel: "0"}
		if kind.Version == "v2beta1" {
			r.set = labels.Set{operatorLabel: "mpi-operator", jobRoleLabel: r.name, replicaIndexLabel: "0"}
		}
		// A launcher that also works takes index 0, and the workers follow it.
		if shifted := member[bool](spec, "runLauncherAsWorker"); r.name == "launcher" && !shifted {
			delete(r.set, replicaIndexLabel)
		} else if r.name != "launcher" && shifted {
			r.set[replicaIndexLabel] = "1"
		}
		replicas = append(replicas, r)
	}
	leader := leaderOf(replicas)
	if leader != nil && kind.Version == "v1" && (leader.name != "worker" || slices.Contains([]string{"TFJob", "PyTorchJob", "JAXJob"}, kind.Kind)) {
		leader.set[jobRoleLabel] = "master"
	}
	return replicas
}

// leaderOf returns the role whose first pod reports by default, or nil.
func leaderOf(replicas []replica) *replica {
	for _, name := range []string{"chief", "master", "launcher", "worker"} {
		if i := slices.IndexFunc(replicas, func(r replica) bool { return r.name == name }); i >= 0 {
			return &replicas[i]
		}
	}
	return nil
}

// has reports whether some pod of the role has all the labels.
func (r replica) has(wanted labels.Set) bool {
	pod := labels.Merge(r.own, r.set)
	lowest, missing := strconv.ParseInt(pod[replicaIndexLabel], 10, 64)
	if index, err := strconv.ParseInt(wanted[replicaIndexLabel], 10, 64); missing == nil && err == nil && index > lowest && index < lowest+r.count {
		pod[replicaIndexLabel] = strconv.FormatInt(index, 10)
		if pod[jobRoleLabel] == "master" && r.name == "worker" {
			delete(pod, jobRoleLabel)
		}
	}
	return labels.SelectorFromValidatedSet(wanted).Matches(pod)
}

// trainingReporter returns the labels of the reporting pod, or none where the kind's default picks it, and unmarks the containers of other roles.
func (c *conversion) trainingReporter(kind schema.GroupVersionKind, spec map[string]any, containers []container) labels.Set {
	if kind.Version != "v1" && (kind.Kind != "MPIJob" || kind.Version != "v2beta1") {
		c.refuse(trialField+".apiVersion", "today's operators do not run a %s of %s; bring it to kubeflow.org/v1", kind.Kind, kind.Version)
		return nil
	}
	replicas := replicasOf(kind, spec)
	wanted := c.todaysLabels(kind, replicas)
	reporting := slices.DeleteFunc(slices.Clone(replicas), func(r replica) bool { return !r.has(wanted) })
	if len(wanted) == 0 || maps.Equal(wanted, masterLabels) {
		wanted, reporting = nil, nil
		if leader := leaderOf(replicas); leader != nil {
			reporting = []replica{*leader}
		}
	}
	if len(reporting) == 0 {
		if wanted == nil {
			c.refuse(trialField+".spec", "no pod would report; give %s a Master, Chief, Launcher or Worker", workload.ConventionOf(kind.GroupKind()).Pods)
			return nil
		}
		var offered []string
		for _, r := range replicas {
			delete(r.set, operatorLabel)
			offered = append(offered, "the first "+r.name+" has "+labels.Merge(r.own, r.set).String())
		}
		c.refuse(podLabelsField, "no pod of this %s gets %s, so no trial would have a result; remove this field, or use labels of the pod that reports: %s",
			kind.Kind, wanted, strings.Join(offered, "; "))
		return nil
	}

	within := func(r replica, each container) bool {
		return each.primary && strings.HasPrefix(each.field, r.field+".")
	}
	for _, r := range reporting {
		if hasPrimary(containers) && !slices.ContainsFunc(containers, func(each container) bool { return within(r, each) }) {
			c.refuse(primaryField, "the %s reports, and has no container %q; name one of its containers, or pick another pod in primaryPodLabels",
				r.name, c.from.Spec.TrialTemplate.PrimaryContainerName)
		}
	}
	for i, each := range containers {
		containers[i].primary = slices.ContainsFunc(reporting, func(r replica) bool { return within(r, each) })
	}
	return wanted
}

// todaysLabels respells those of primaryPodLabels that only an earlier or another operator set.
func (c *conversion) todaysLabels(kind schema.GroupVersionKind, replicas []replica) labels.Set {
	from, to := c.from.Spec.TrialTemplate.PrimaryPodLabels, labels.Set{}
	for _, old := range slices.Sorted(maps.Keys(from)) {
		key, value := old, from[old]
		present := slices.ContainsFunc(replicas, func(r replica) bool { return r.has(labels.Set{key: value}) })
		if match := trainingLabel.FindStringSubmatch(key); match != nil && !present {
			key, value = trainingPrefix+cmp.Or(match[1], "job-role"), strings.ToLower(value)
			switch {
			case kind.Kind != "MPIJob" || key == replicaIndexLabel:
			case value == "launcher" || value == "master":
				key, value = jobRoleLabel, "master"
			case kind.Version == "v1":
				key = replicaTypeLabel
			default:
				key = jobRoleLabel
			}
			if kind.Version == "v2beta1" && value == "master" && len(from) > 1 {
				value = "launcher"
			}
		}
		if earlier, taken := to[key]; taken && earlier != value {
			c.refuse(podLabelsField, "%s cannot be both %s and %s; keep one", key, earlier, value)
		}
		if to[key] = value; key != old || value != from[old] {
			c.warn(podLabelsField, "today's operator does not set %s=%s; %s", old, from[old], reporterFor(key, value, len(from)))
		}
	}
	return to
}

func reporterFor(key, value string, count int) string {
	if count == 1 && masterLabels[key] == value {
		return "the job reads the master or launcher, as it does by default"
	}
	return "it becomes " + key + "=" + value
}
