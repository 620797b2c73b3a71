package node

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/optjob/optjob/hack/localcluster/internal/mounts"
)

// awaitVolumes returns when the volumes that containers mount are ready, or the pod is deleted.
func (p *podRun) awaitVolumes() {
	events := p.kubelet.events
	mounted := slices.DeleteFunc(slices.Clone(p.pod.Spec.Volumes), func(volume corev1.Volume) bool { return !p.isMounted(volume.Name) })
	if refusal := p.kubelet.noMounts; refusal != nil && len(mounted) > 0 {
		events.Eventf(p.pod, corev1.EventTypeWarning, "VolumesNotMounted",
			"This machine allows no mount namespaces (%v), so a mountPath works only in command, args and env, and nothing is read-only", refusal)
	}
	for _, volume := range mounted {
		var said string
		for {
			err := p.setUp(volume)
			if err == nil || p.wanted.Err() != nil {
				break
			}
			if err.Error() != said {
				said = err.Error()
				p.report()
				events.Eventf(p.pod, corev1.EventTypeWarning, "FailedMount", "MountVolume.SetUp failed for volume %q : %v", volume.Name, err)
			}
			pause(p.wanted, retryPeriod)
		}
	}
}

func (p *podRun) isMounted(volume string) bool {
	return slices.ContainsFunc(p.containers, func(c *containerRun) bool {
		return slices.ContainsFunc(c.spec.VolumeMounts, func(m corev1.VolumeMount) bool { return m.Name == volume })
	})
}

// setUp prepares a volume that belongs to the pod. Claims were found when the pod was scheduled.
func (p *podRun) setUp(volume corev1.Volume) error {
	dir := filepath.Join(p.dir, "volumes", volume.Name)
	switch {
	case volume.EmptyDir != nil:
		p.volumes[volume.Name] = dir
	case volume.ConfigMap != nil:
		p.volumes[volume.Name] = dir
		return p.writeConfigMap(dir, volume.ConfigMap)
	}
	return nil
}

// volumeMounts returns a container's mounts, and creates the directories that they show.
func (p *podRun) volumeMounts(c *corev1.Container, vars map[string]string) ([]mounts.Mount, error) {
	if len(c.VolumeDevices) > 0 {
		return nil, errors.New("the local node does not support volumeDevices; use volumeMounts")
	}
	var list []mounts.Mount
	for _, m := range c.VolumeMounts {
		dir, supported := p.volumes[m.Name]
		if !supported {
			return nil, fmt.Errorf("volume %s: the local node supports only emptyDir, configMap and persistentVolumeClaim", m.Name)
		}
		part, err := subPath(m, vars)
		if err != nil {
			return nil, fmt.Errorf("volume %s: %w", m.Name, err)
		}
		source := filepath.Join(dir, part)
		if _, err = os.Stat(source); errors.Is(err, fs.ErrNotExist) {
			err = os.MkdirAll(source, 0o700)
		}
		if err != nil {
			return nil, err
		}
		list = append(list, mounts.Mount{Source: source, Target: filepath.Join("/", m.MountPath), ReadOnly: m.ReadOnly || p.isReadOnly(m.Name)})
	}
	return list, nil
}

func (p *podRun) isReadOnly(name string) bool {
	return slices.ContainsFunc(p.pod.Spec.Volumes, func(volume corev1.Volume) bool {
		claim := volume.PersistentVolumeClaim
		return volume.Name == name && (volume.ConfigMap != nil || claim != nil && claim.ReadOnly)
	})
}

// subPath returns the part of its volume that a mount shows. The API server has checked a plain subPath.
func subPath(m corev1.VolumeMount, vars map[string]string) (string, error) {
	if m.SubPathExpr == "" {
		return m.SubPath, nil
	}
	// The kubelet takes an empty variable for a missing one. Either would give every trial the same folder.
	vars = maps.Clone(vars)
	maps.DeleteFunc(vars, func(_, value string) bool { return value == "" })
	path := expand(m.SubPathExpr, vars)
	switch {
	case strings.Contains(path, "$("):
		return "", fmt.Errorf("subPathExpr gives %q, because the container's env has no value for a variable", path)
	case !filepath.IsLocal(path):
		return "", fmt.Errorf("subPathExpr gives %q, which is not a relative path inside the volume", path)
	}
	return path, nil
}
