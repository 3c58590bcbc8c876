# What servers and workers have in common.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    metadata:
      labels:
        redis-client: "true"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: lambert
          image: lambert
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: lambert, key: redis-password}
            - name: CALLERS_KEYS
              valueFrom:
                secretKeyRef: {name: lambert, key: api-keys}
            - name: METRICS_KEY
              valueFrom:
                secretKeyRef: {name: lambert, key: metrics-key}
            - name: LAMBERT_REDIS
              value: redis://:$(REDIS_PASSWORD)@redis
            - name: LAMBERT_API_KEYS
              value: $(CALLERS_KEYS),$(METRICS_KEY)
            - name: LAMBERT_LOG_FORMAT
              value: json
            - name: LAMBERT_GRACE
              value: 25s
          ports:
            - name: http
              containerPort: 8080
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - name: data # Large answers pass through it.
          emptyDir:
            sizeLimit: 9Gi
