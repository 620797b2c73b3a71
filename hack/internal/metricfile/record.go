package metricfile

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"math/bits"

	"google.golang.org/protobuf/encoding/protowire"
)

// A TFRecord is a length of 8 bytes, its checksum of 4, the data, and the data's checksum.
const recordHeaderSize = 12

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)

	errDamaged = errors.New("is damaged, or this is no TensorBoard event file")
)

func maskCRC(crc uint32) uint32 { return bits.RotateLeft32(crc, -15) + 0xa282ead8 }

func recordLength(header []byte) (length int64, ok bool) {
	if len(header) < recordHeaderSize {
		return 0, false
	}
	length = int64(binary.LittleEndian.Uint64(header))
	return length, length >= 0 && length < math.MaxInt64/2 &&
		maskCRC(crc32.Checksum(header[:8], castagnoli)) == binary.LittleEndian.Uint32(header[8:])
}

// records reads protocol buffers in TFRecords as a stream, because one record may hold images or a graph of any size.
type records struct {
	r      *bufio.Reader
	offset int64
	crc    uint32
	one    [1]byte
}

// next calls field for each field of the next record, and then checks the record. It returns io.EOF between records.
func (s *records) next(field func(number protowire.Number, value uint64, end int64) error) error {
	var header [recordHeaderSize]byte
	if _, err := io.ReadFull(s, header[:]); err != nil {
		return err
	}
	length, ok := recordLength(header[:])
	if !ok {
		return errDamaged
	}
	s.crc = 0
	err := s.fields(s.offset+length, field)
	if want := maskCRC(s.crc); err == nil {
		if _, err = io.ReadFull(s, header[:4]); err == nil && binary.LittleEndian.Uint32(header[:]) != want {
			err = errDamaged
		}
	}
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// fields calls field for each field of the message that ends at limit: with its value if that is a varint, and with
// the offset at which it ends. What field leaves unread is skipped.
func (s *records) fields(limit int64, field func(number protowire.Number, value uint64, end int64) error) error {
	for s.offset < limit {
		tag, err := binary.ReadUvarint(s)
		if err != nil {
			return err
		}
		var value, size uint64
		number, kind := protowire.DecodeTag(tag)
		switch kind {
		case protowire.VarintType:
			value, err = binary.ReadUvarint(s)
		case protowire.BytesType:
			size, err = binary.ReadUvarint(s)
		case protowire.Fixed32Type:
			size = 4
		case protowire.Fixed64Type:
			size = 8
		default:
			err = errDamaged
		}
		if err != nil {
			return err
		}
		if s.offset > limit || size > uint64(limit-s.offset) {
			return errDamaged
		}
		end := s.offset + int64(size)
		if err := field(number, value, end); err != nil {
			return err
		}
		if s.offset < end {
			if _, err := io.CopyN(io.Discard, s, end-s.offset); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *records) Read(p []byte) (int, error) {
	n, err := s.r.Read(p)
	s.offset += int64(n)
	s.crc = crc32.Update(s.crc, castagnoli, p[:n])
	return n, err
}

func (s *records) ReadByte() (byte, error) {
	_, err := io.ReadFull(s, s.one[:])
	return s.one[0], err
}
