# One worker for every eight jobs, or parts of jobs, that wait or run.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker
spec:
  scaleTargetRef:
    name: worker
  minReplicaCount: 1
  maxReplicaCount: 50
  triggers:
    - type: metrics-api
      metadata:
        url: http://lambert.lambert.svc:8080/metrics
        format: prometheus
        valueLocation: lambert_backlog
        targetValue: "8"
        authMode: bearer
      authenticationRef:
        name: metrics-key
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: metrics-key
spec:
  secretTargetRef:
    - {parameter: token, name: lambert, key: metrics-key}
