apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: optjob
  namespace: optjob-system
  labels: {app.kubernetes.io/name: optjob}
spec:
  groups:
    - name: optjob
      rules:
        # max leaves out the controller's pod, so that its restart does not restart the wait.
        - alert: OptimizationJobStuck
          expr: max by (namespace, name, reason) (optjob_job_unhealthy{reason!="Queued"})
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: A search needs someone to look at it.
            description: "{{ $labels.reason }}; see kubectl describe optjob {{ $labels.name }} --namespace {{ $labels.namespace }}"
        - alert: OptimizationJobQueuedLong
          expr: max by (namespace, name) (optjob_job_unhealthy{reason="Queued"})
          for: 12h
          labels: {severity: info}
          annotations:
            summary: Trials of a search have been waiting in a queue for 12 hours.
            description: "See kubectl describe optjob {{ $labels.name }} --namespace {{ $labels.namespace }}"
        # A replica that answers but does not lead starts no trial either.
        - alert: OptjobControllerSilent
          expr: absent(leader_election_master_status{name="optjob-controller"} == 1)
          for: 10m
          labels: {severity: critical}
          annotations:
            summary: No optjob controller is at work, or Prometheus cannot reach it.
            description: No trial starts or is stopped, and no limit on time or GPU hours is enforced.
