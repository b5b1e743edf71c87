# Build the image (deploy/container/Dockerfile), push it, and name it below. Then:
#   kubectl create namespace hardyards
#   kubectl -n hardyards create secret generic hardyards \
#     --from-literal=nats-password=p$(openssl rand -hex 16) \
#     --from-literal=admin-token=$(openssl rand -hex 16)
#   kubectl apply -k deploy/cluster/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: hardyards
resources:
  - nats.yaml
  - nodes.yaml
images:
  - name: hardyards
    newName: hardyards
    newTag: latest
