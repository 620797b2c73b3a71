package integration_test

import (
	"context"
	"fmt"
	"regexp"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	etcd "go.etcd.io/etcd/client/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/optjob/optjob/api/v1alpha1"
)

var auditedKey = regexp.MustCompile(`^/registry/(jobs|trainer\.kubeflow\.org/(trainjobs|optimizationjobs))/`)

// auditor checks every version of the jobs that are created after it, and of their children. It watches etcd and not
// the API server, so it sees the writes to all kinds in their true order, and misses none across a restart.
type auditor struct {
	store *etcd.Client
	// The client queues changes without limit, so they are read only when a spec asks.
	changes  etcd.WatchChan
	revision int64
	decoder  runtime.Decoder
	ledgers  map[types.UID]*ledger
}

func startAudit() *auditor {
	GinkgoHelper()
	address, tls := k8s.Etcd()
	store, err := etcd.New(etcd.Config{Endpoints: []string{address}, TLS: tls})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(store.Close)
	a := &auditor{store: store, decoder: serializer.NewCodecFactory(k8s.Scheme()).UniversalDeserializer(), ledgers: map[types.UID]*ledger{}}
	a.revision = a.latestRevision()
	a.changes = store.Watch(ctx, "", etcd.WithPrefix(), etcd.WithPrevKV(), etcd.WithRev(a.revision+1))
	return a
}

func (a *auditor) latestRevision() int64 {
	GinkgoHelper()
	limited, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	response, err := a.store.Get(limited, "any")
	Expect(err).NotTo(HaveOccurred())
	return response.Header.Revision
}

// ledgerOf returns a job's ledger, with every write so far.
func (a *auditor) ledgerOf(j *job) *ledger {
	GinkgoHelper()
	for latest := a.latestRevision(); a.revision < latest; {
		select {
		case batch, open := <-a.changes:
			Expect(batch.Err()).To(Succeed())
			Expect(open).To(BeTrue(), "the watch is open")
			for _, change := range batch.Events {
				a.enter(change)
			}
		case <-time.After(time.Minute):
			Fail(fmt.Sprintf("the watch is stuck at revision %d of %d", a.revision, latest))
		}
	}
	Expect(a.ledgers).To(HaveKey(j.UID))
	return a.ledgers[j.UID]
}

func (a *auditor) enter(change *etcd.Event) {
	GinkgoHelper()
	a.revision = change.Kv.ModRevision
	if !auditedKey.Match(change.Kv.Key) {
		return
	}
	stored, gone := change.Kv, change.Type == etcd.EventTypeDelete
	if gone {
		stored = change.PrevKv
	}
	object, err := runtime.Decode(a.decoder, stored.Value)
	Expect(err).NotTo(HaveOccurred())
	switch object := object.(type) {
	case *v1alpha1.OptimizationJob:
		if change.IsCreate() {
			a.ledgers[object.UID] = newLedger(object)
		}
		if l := a.ledgers[object.UID]; l != nil {
			l.enterJob(object)
		}
	case client.Object:
		if owner := metav1.GetControllerOf(object); owner != nil && a.ledgers[owner.UID] != nil {
			a.ledgers[owner.UID].enterChild(object, gone)
		}
	}
}

// violations returns what has gone wrong with a job at any time so far.
func (a *auditor) violations(j *job) []string {
	GinkgoHelper()
	// A run follows its record and precedes its result, so each side of the ledger needs its own reading.
	before := j.runs()
	l := a.ledgerOf(j)
	return append(l.compareRuns(before, j.runs()), l.violations...)
}

func (a *auditor) check(j *job) {
	GinkgoHelper()
	Expect(a.violations(j)).To(BeEmpty(), "the audit of %s", j.Name)
}

// ending is job.ending, with all the invariants.
func (a *auditor) ending(j *job) string {
	GinkgoHelper()
	Eventually(func() []string {
		a.check(j)
		return a.ledgerOf(j).outstanding()
	}).Should(BeEmpty(), "the audit of %s", j.Name)
	a.check(j)
	return j.ending()
}

// expectWhole waits for a job of the default grid and script to finish as if nothing had gone wrong.
func (a *auditor) expectWhole(j *job) {
	GinkgoHelper()
	Expect(a.ending(j)).To(Equal("Complete/MaxTrialsReached"))
	Expect(j.history()).To(Equal(successes(int(j.Spec.NumTrials))))
}

// successes returns the history of the first n trials of the default grid and script.
func successes(n int) []string {
	var history []string
	for x := 1; x <= n; x++ {
		history = append(history, fmt.Sprintf("x=%d Succeeded loss=%d", x, x))
	}
	return history
}
