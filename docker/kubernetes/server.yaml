apiVersion: apps/v1
kind: Deployment
metadata:
  name: server
spec:
  replicas: 2
  selector:
    matchLabels: {app: server}
  template:
    metadata:
      labels: {app: server}
    spec:
      containers:
        - name: lambert
          args: [serve, --workers, "0"]
          resources:
            requests: {cpu: 500m, memory: 4Gi}
            limits: {cpu: "2", memory: 4Gi}
          lifecycle:
            preStop: # The Service goes on sending requests for a moment.
              exec:
                command: [sleep, "5"]
---
apiVersion: v1
kind: Service
metadata:
  name: lambert
spec:
  selector: {app: server}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: server
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: server}
