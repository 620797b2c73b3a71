package main

import "hash/maphash"

// keptHashes is how many lines are remembered one by one. All later ones share a hash.
const keptHashes = 4096

var seed = maphash.MakeSeed()

// history remembers the lines printed for a file, so that a new version is printed from its first line that differs.
type history struct {
	hashes []uint64
	// printed stands for the version that was last printed, and current for as much as has been read of the present one.
	printed, current lines
}

type lines struct {
	count int
	// rest is the hash of those after the first keptHashes.
	rest uint64
}

func (h *history) rewind() { h.current = lines{} }

// shrank reports whether the present version has lines, and they are only the first of those printed.
func (h *history) shrank() bool { return 0 < h.current.count && h.current.count < h.printed.count }

// add reports whether the next line is to be printed. After errRewritten, the file must be read again.
func (h *history) add(line []byte) (fresh bool, err error) {
	index, hash := h.current.count, maphash.Bytes(seed, line)
	h.current.count++
	switch {
	case index < len(h.hashes) && h.hashes[index] == hash:
		return false, nil
	case index < keptHashes:
		h.hashes = append(h.hashes[:index], hash)
	default:
		h.current.rest = maphash.Comparable(seed, [2]uint64{h.current.rest, hash})
		if h.current.count == h.printed.count && h.current != h.printed {
			h.printed = lines{count: keptHashes}
			return false, errRewritten
		}
		if h.current.count <= h.printed.count {
			return false, nil
		}
	}
	h.printed = h.current
	return true, nil
}
