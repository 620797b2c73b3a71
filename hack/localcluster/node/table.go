package node

import (
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// table holds a value for each object, for several goroutines. An absent object has the zero value.
type table[T any] struct{ values sync.Map }

func (t *table[T]) get(key client.ObjectKey) T {
	stored, _ := t.values.Load(key)
	value, _ := stored.(T)
	return value
}

func (t *table[T]) put(key client.ObjectKey, value T) { t.values.Store(key, value) }

func (t *table[T]) remove(key client.ObjectKey) { t.values.Delete(key) }
