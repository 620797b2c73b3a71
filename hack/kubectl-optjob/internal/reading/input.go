package reading

import (
	"bufio"
	"bytes"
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

type limitedBuffer struct{ buffer bytes.Buffer }

func (b *limitedBuffer) Write(data []byte) (int, error) {
	if b.buffer.Len()+len(data) > maxBytes {
		return 0, errTooLarge
	}
	return b.buffer.Write(data)
}

// logOf returns a log as it is, and for anything else what the relay would print.
func logOf(stdin io.Reader, path string) ([]byte, error) {
	var log limitedBuffer
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if info, err := file.Stat(); err != nil {
			return nil, err
		} else if info.IsDir() {
			err := metricfile.ConvertPath(&log, path)
			return log.buffer.Bytes(), err
		} else if info.Size() > maxBytes {
			return nil, errTooLarge
		}
		stdin = file
	}
	var err error
	if input := bufio.NewReader(stdin); metricfile.IsText(path, input) {
		_, err = io.Copy(&log, transform.NewReader(input, unicode.BOMOverride(transform.Nop)))
	} else {
		err = metricfile.Convert(&log, path, input)
	}
	return log.buffer.Bytes(), err
}
