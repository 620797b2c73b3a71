# For promtool test rules, whose time starts on the first of January. The team holds 8 GPUs throughout,
# and the controller's counter starts again from 0 after 5 days.
rule_files: [rules.yaml]
evaluation_interval: 1d
tests:
  - interval: 1m
    input_series:
      - {series: 'optjob_gpu_seconds_total{namespace="vision"}', values: 0+480x7200 480+480x41000}
    promql_expr_test:
      - expr: round(namespace:optjob_gpu_hours:month, 2)
        eval_time: 10d
        exp_samples: [{labels: '{namespace="vision"}', value: 1920}]
      # On the third of February, January no longer counts.
      - expr: round(namespace:optjob_gpu_hours:month, 2)
        eval_time: 33d
        exp_samples: [{labels: '{namespace="vision"}', value: 384}]
    alert_rule_test:
      - {eval_time: 10d, alertname: TeamOverGPUHours}
      - eval_time: 11d
        alertname: TeamOverGPUHours
        exp_alerts: [{exp_labels: {severity: warning, namespace: vision}}]
      - {eval_time: 33d, alertname: TeamOverGPUHours}
