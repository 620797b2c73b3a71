package metricfile

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	"github.com/x448/float16"
	"google.golang.org/protobuf/encoding/protowire"
)

// The fields that lead to a scalar, as TensorFlow's event.proto, summary.proto and tensor.proto number them.
const (
	eventStep    = 2
	eventSummary = 5
	summaryValue = 1

	valueTag      = 1
	valueSimple   = 2
	valueTensor   = 8
	valueMetadata = 9

	metadataPlugin = 1
	pluginName     = 1

	tensorType    = 1
	tensorShape   = 2
	tensorContent = 4

	shapeDimension = 2
	dimensionSize  = 1
)

// tensorTypes holds, for each numeric DataType, the field that has its value unless tensorContent does.
var tensorTypes = map[uint64]struct {
	field  protowire.Number
	varint bool
	format func(bits uint64) string
}{
	1:  {5, false, formatFloat32},
	2:  {6, false, func(bits uint64) string { return formatFloat(math.Float64frombits(bits)) }},
	3:  {7, true, func(bits uint64) string { return strconv.Itoa(int(int32(bits))) }},
	9:  {10, true, func(bits uint64) string { return strconv.FormatInt(int64(bits), 10) }},
	14: {13, true, func(bits uint64) string { return formatFloat32(bits << 16) }}, // bfloat16
	19: {13, true, func(bits uint64) string { return formatFloat(float64(float16.Frombits(uint16(bits)).Float32())) }},
}

type scalar struct {
	name, value string
	// block, if any, tells it from scalars of the same name.
	block string
}

// readScalar reads a Summary.Value, if that is one number.
func readScalar(value message) (s scalar, ok bool) {
	s.name = string(value.field(valueTag))
	if simple := value.field(valueSimple); simple != nil {
		s.value = formatFloat32(simple.fixed())
		return s, true
	}
	// The plugin for hyperparameters writes a zero that means nothing.
	if plugin := value.field(valueMetadata).field(metadataPlugin).field(pluginName); len(plugin) > 0 && string(plugin) != "scalars" {
		return s, false
	}
	tensor := value.field(valueTensor)
	kind, ok := tensorTypes[tensor.field(tensorType).varint()]
	for number, dimension := range tensor.field(tensorShape).fields {
		ok = ok && (number != shapeDimension || dimension.field(dimensionSize).varint() == 1)
	}
	switch content := tensor.field(tensorContent); {
	case !ok:
	case len(content) > 0:
		s.value = kind.format(content.fixed())
	case kind.varint:
		s.value = kind.format(tensor.field(kind.field).varint())
	default:
		s.value = kind.format(tensor.field(kind.field).fixed())
	}
	return s, ok
}

func formatFloat32(bits uint64) string {
	return formatFloat(float64(math.Float32frombits(uint32(bits))))
}

func formatFloat(v float64) string {
	format := byte('g')
	if size := math.Abs(v); 1 <= size && size < 1e21 {
		format = 'f'
	}
	return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(v, format, -1, 64), "+"))
}

// message is a protocol buffer, or the bytes of one of its fields. A packed list of one number reads like the number.
type message []byte

func (m message) fields(yield func(protowire.Number, message) bool) {
	for len(m) > 0 {
		number, kind, start := protowire.ConsumeTag(m)
		if start < 0 {
			return
		}
		length := protowire.ConsumeFieldValue(number, kind, m[start:])
		if length < 0 {
			return
		}
		value := m[start : start+length]
		if kind == protowire.BytesType {
			value, _ = protowire.ConsumeBytes(value)
		}
		if !yield(number, value) {
			return
		}
		m = m[start+length:]
	}
}

func (m message) field(want protowire.Number) message {
	for number, value := range m.fields {
		if number == want {
			return value
		}
	}
	return nil
}

func (m message) varint() uint64 {
	v, _ := protowire.ConsumeVarint(m)
	return v
}

func (m message) fixed() uint64 {
	var bytes [8]byte
	copy(bytes[:], m)
	return binary.LittleEndian.Uint64(bytes[:])
}
