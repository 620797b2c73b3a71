# With its feature gate off, Trainer refuses every new OptimizationJob. No object matches this selector.
# The entry stays, because applying Trainer's manifests would bring a deleted one back.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: validator.trainer.kubeflow.org
webhooks:
  - name: validator.optimizationjob.trainer.kubeflow.org
    objectSelector:
      matchExpressions:
        - {key: trainer.kubeflow.org/disarmed, operator: Exists}
        - {key: trainer.kubeflow.org/disarmed, operator: DoesNotExist}
