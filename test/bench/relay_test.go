package bench_test

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"math/bits"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
)

// BenchmarkRelay holds the relay to 20 MiB, on large files that each end with the same loss.
func BenchmarkRelay(b *testing.B) {
	const size, last = 32 << 20, `"loss":0.125`
	program := build(b, "../../hack/optjob-relay")
	fill := func(unit string, size int) string { return strings.Repeat(unit, size/len(unit)) }
	for _, c := range []struct {
		name, file string
		count      int
		content    func() string
	}{
		{"text", "m.log", 1, func() string { return fill("epoch 3 step=1200 loss=0.31415 accuracy=0.92\n", size) + "loss=0.125\n" }},
		{"one-line", "m.log", 1, func() string { return fill("loss=0.31415\b\b ", size) + strings.Repeat(" ", 16<<10) + "loss=0.125\n" }},
		{"json", "m.jsonl", 1, func() string { return fill(`{"step":1200,"loss":0.31415}`+"\n", size) + "{" + last + "}\n" }},
		{"csv", "m.csv", 1, func() string { return "epoch,step,loss\n" + fill("3,1200,0.3141592741012573\n", size) + "4,1,0.125\n" }},
		{"events", "tfevents", 1, func() string {
			return fill(lossEvent(1, 0.5, 0)+lossEvent(2, 0.25, 0), size) + lossEvent(3, 0.125, size)
		}},
		{"100-event-files", "tfevents", 100, func() string { return fill(lossEvent(1, 0.5, 0), size/100) + lossEvent(2, 0.125, 0) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			dir, content := b.TempDir(), []byte(c.content())
			for i := range c.count {
				must(b, os.WriteFile(filepath.Join(dir, fmt.Sprint(i, c.file)), content, 0o600))
			}
			p := &process{cmd: exec.CommandContext(b.Context(), program, filepath.Join(dir, "*"))}
			log, err := p.cmd.StdoutPipe()
			must(b, err)
			must(b, p.cmd.Start())
			lines, ended := bufio.NewScanner(log), 0
			lines.Buffer(nil, 1<<20)
			for ended < c.count && lines.Scan() {
				if bytes.HasPrefix(lines.Bytes(), []byte(`{"@error"`)) {
					b.Fatal(lines.Text())
				}
				ended += bytes.Count(lines.Bytes(), []byte(last))
			}
			atLeast(b, "files read to their end", float64(ended), float64(c.count))
			atMost(b, "peak MiB", p.stop(b), 20)
			cpu := p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()
			b.Logf("%.1f MiB for each second of CPU", float64(c.count*len(content))/(1<<20)/cpu.Seconds())
		})
	}
}

// lossEvent returns a record of an event file, with a loss after an image of the given size.
func lossEvent(step uint64, loss float32, image int) string {
	nested := func(number protowire.Number, data []byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), data)
	}
	checked := func(data []byte) string {
		crc := crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))
		return string(binary.LittleEndian.AppendUint32(data, bits.RotateLeft32(crc, -15)+0xa282ead8))
	}
	scalar := protowire.AppendFixed32(protowire.AppendTag(nested(1, []byte("loss")), 2, protowire.Fixed32Type), math.Float32bits(loss))
	summary := append(nested(1, nested(4, make([]byte, image))), nested(1, scalar)...)
	event := append(protowire.AppendVarint(protowire.AppendTag(nil, 2, protowire.VarintType), step), nested(5, summary)...)
	return checked(binary.LittleEndian.AppendUint64(nil, uint64(len(event)))) + checked(event)
}
