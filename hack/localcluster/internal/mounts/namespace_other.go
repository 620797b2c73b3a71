//go:build !linux

package mounts

import "errors"

var startInNamespace Starter

func probeNamespace(string) error { return errors.New("only Linux has mount namespaces") }
