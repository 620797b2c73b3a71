apiVersion: v1
kind: Pod
metadata: {name: one}
spec: {containers: [{name: a, image: "a:1"}]}
