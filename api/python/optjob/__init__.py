"""Models of optjob's kinds. Each API version is a module, such as optjob.v1alpha1."""
