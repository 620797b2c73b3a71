package node

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"syscall"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// writeConfigMap fills dir with the files of a ConfigMap volume.
func (p *podRun) writeConfigMap(dir string, source *corev1.ConfigMapVolumeSource) error {
	optional, configMap := ptr.Deref(source.Optional, false), &corev1.ConfigMap{}
	err := p.kubelet.server.Get(p.wanted, client.ObjectKey{Namespace: p.pod.Namespace, Name: source.Name}, configMap)
	switch {
	case apierrors.IsNotFound(err) && !optional:
		return fmt.Errorf("configmap %q not found", source.Name)
	case client.IgnoreNotFound(err) != nil:
		return err
	}
	contents := map[string][]byte{}
	maps.Copy(contents, configMap.BinaryData)
	for key, text := range configMap.Data {
		contents[key] = []byte(text)
	}
	items := source.Items
	if len(items) == 0 {
		for key := range contents {
			items = append(items, corev1.KeyToPath{Key: key, Path: key})
		}
	}
	// An earlier try may have left files that cannot be written again.
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	for _, item := range items {
		content, found := contents[item.Key]
		if !found && optional {
			continue
		}
		if !found {
			return fmt.Errorf("configmap %q has no key %q", source.Name, item.Key)
		}
		if err := writeFile(filepath.Join(dir, item.Path), content, fs.FileMode(ptr.Deref(item.Mode, *source.DefaultMode))); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(path string, content []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// A process that is forked meanwhile would hold the file open, and running it would fail with "text file busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := os.WriteFile(path, content, 0o600); err != nil {
		return err
	}
	// Unlike WriteFile, this ignores the umask.
	return os.Chmod(path, mode)
}
