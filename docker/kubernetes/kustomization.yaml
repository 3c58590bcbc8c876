# kubectl create namespace lambert
# kubectl -n lambert create secret generic lambert --from-literal=api-keys=KEY,KEY \
#   --from-literal=metrics-key=$(openssl rand -hex 24) --from-literal=redis-password=$(openssl rand -hex 24)
# kubectl apply -k docker/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: lambert
resources:
  - redis.yaml
  - server.yaml
  - worker.yaml
  - scaling.yaml # Needs KEDA. Without it, leave this out and scale by hand.
patches:
  - path: common.yaml
    target:
      kind: Deployment
images:
  - name: lambert
    newName: registry.example.com/lambert # Where you have pushed the image.
    newTag: latest
