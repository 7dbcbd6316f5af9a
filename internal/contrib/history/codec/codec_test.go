package codec

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
)

type row struct {
	number int64
	text   string
	data   []byte
}

func describe(rows *[]row) func(*Codec) {
	return func(c *Codec) {
		for i := range List(c, rows) {
			row := &(*rows)[i]
			Number(c, &row.number)
			c.String(&row.text)
			c.Bytes(&row.data)
			row.data = append([]byte{}, row.data...)
		}
	}
}

func TestValuesSurviveTheEdgesOfTheWindow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var rows []row
	for range 20_000 {
		rows = append(rows, row{random.Int64() >> random.IntN(64), strings.Repeat("ab", random.IntN(20)), []byte{1}})
	}
	rows[500].text, rows[900].data = strings.Repeat("x", 3*windowBytes), bytes.Repeat([]byte{7}, 2*windowBytes)
	var stored bytes.Buffer
	if err := Write(&stored, describe(&rows)); err != nil || !bytes.Equal(stored.Bytes(), Encode(nil, describe(&rows))) {
		t.Fatalf("a stream differs from memory, with the error %v", err)
	}
	whole := stored.Bytes()
	var read []row
	if !Read(iotest.HalfReader(bytes.NewReader(whole)), len(whole), describe(&read)) || !reflect.DeepEqual(read, rows) {
		t.Error("what was written is not what is read")
	}
	if Read(bytes.NewReader(whole[:len(whole)-1]), len(whole), describe(new([]row))) {
		t.Error("a source that ends early was taken")
	}
	if Decode(append(whole, 0), describe(new([]row))) {
		t.Error("data that goes on was taken")
	}
}
