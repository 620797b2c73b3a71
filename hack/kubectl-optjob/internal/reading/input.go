package reading

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/optjob/optjob/hack/internal/metricfile"
)

// maxBytes is 25 times what the kubelet keeps of a log by default.
const maxBytes = 256 << 20

var errTooLarge = fmt.Errorf("the input is over %d MiB; pass the end of it, as with tail", maxBytes>>20)

type limitedWriter struct {
	to      io.Writer
	written int
}

func (w *limitedWriter) Write(data []byte) (int, error) {
	if w.written += len(data); w.written > maxBytes {
		return 0, errTooLarge
	}
	return w.to.Write(data)
}

// copyLog writes a log as it is, and for anything else what the relay would print.
func copyLog(to io.Writer, stdin io.Reader, path string) error {
	log := &limitedWriter{to: to}
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		if info, err := file.Stat(); err != nil {
			return err
		} else if info.IsDir() {
			return metricfile.ConvertPath(log, path)
		} else if info.Size() > maxBytes {
			return errTooLarge
		}
		stdin = file
	}
	input := bufio.NewReader(stdin)
	if !metricfile.IsText(path, input) {
		return metricfile.Convert(log, path, input)
	}
	_, err := io.Copy(log, transform.NewReader(input, unicode.BOMOverride(transform.Nop)))
	return err
}
