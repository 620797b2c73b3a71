# For promtool test rules.
rule_files: [rules.yaml]
evaluation_interval: 1m
tests:
  - name: a stuck search alerts after 15 minutes, through a restart of the controller, and a short wait does not
    interval: 1m
    input_series:
      - {series: 'optjob_job_unhealthy{namespace="vision",name="bert",reason="PodsRefused",pod="old"}', values: 1x8 stale}
      - {series: 'optjob_job_unhealthy{namespace="vision",name="bert",reason="PodsRefused",pod="new"}', values: _x8 1x20 stale}
      - {series: 'optjob_job_unhealthy{namespace="vision",name="brief",reason="Unschedulable",pod="old"}', values: 1x10 stale}
    alert_rule_test:
      - {eval_time: 14m, alertname: OptimizationJobStuck}
      - eval_time: 16m
        alertname: OptimizationJobStuck
        exp_alerts:
          - exp_labels: {severity: warning, namespace: vision, name: bert, reason: PodsRefused}
            exp_annotations:
              summary: A search needs someone to look at it.
              description: PodsRefused; see kubectl describe optjob bert --namespace vision
      - {eval_time: 31m, alertname: OptimizationJobStuck}
  - name: a queue alerts only after 12 hours
    interval: 1m
    input_series:
      - {series: 'optjob_job_unhealthy{namespace="vision",name="bert",reason="Queued"}', values: 1x730}
    alert_rule_test:
      - {eval_time: 11h, alertname: OptimizationJobStuck}
      - {eval_time: 11h, alertname: OptimizationJobQueuedLong}
      - eval_time: 12h1m
        alertname: OptimizationJobQueuedLong
        exp_alerts:
          - exp_labels: {severity: info, namespace: vision, name: bert}
            exp_annotations:
              summary: Trials of a search have been waiting in a queue for 12 hours.
              description: See kubectl describe optjob bert --namespace vision
  - name: a controller that goes away alerts, though a standby answers and another program leads
    interval: 1m
    input_series:
      - {series: 'leader_election_master_status{name="optjob-controller",pod="leader"}', values: 1x20 stale}
      - {series: 'leader_election_master_status{name="optjob-controller",pod="standby"}', values: 0x40}
      - {series: 'leader_election_master_status{name="another"}', values: 1x40}
    alert_rule_test:
      - {eval_time: 29m, alertname: OptjobControllerSilent}
      - eval_time: 32m
        alertname: OptjobControllerSilent
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No optjob controller is at work, or Prometheus cannot reach it.
              description: No trial starts or is stopped, and no limit on time or GPU hours is enforced.
