# A trial and its parent may run on different nodes, so the storage class must offer ReadWriteMany.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: pbt-checkpoints
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 1Gi
