# promtool test rules monitoring/alerts-test.yaml
rule_files: [alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - {series: unstick_sweep_age_seconds, values: 0+60x30}
      - {series: 'unstick_notifications_total{receiver="slack",result="failed"}', values: 0+1x30}
      - {series: 'unstick_notifications_total{receiver="pager",result="failed"}', values: 0+1x30}
      - {series: 'unstick_notifications_total{receiver="pager",result="accepted"}', values: 0+1x30}
    alert_rule_test:
      - {eval_time: 10m, alertname: UnstickIsNotSweeping, exp_alerts: []}
      - eval_time: 20m
        alertname: UnstickIsNotSweeping
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: No sweep has seen the whole cluster for ten minutes. Read the log of sweep.}
      - eval_time: 20m
        alertname: UnstickCannotNotify
        exp_alerts:
          - exp_labels: {severity: critical, receiver: slack}
            exp_annotations: {summary: Receiver slack accepts nothing. Try unstick notify-test.}
      - {eval_time: 20m, alertname: UnstickIsDown, exp_alerts: []}
