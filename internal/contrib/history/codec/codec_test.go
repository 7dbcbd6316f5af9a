package codec

import (
	"bytes"
	"errors"
	"io"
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
	for name, source := range map[string]io.Reader{
		"ends early":                  bytes.NewReader(whole[:len(whole)-1]),
		"goes on":                     io.MultiReader(bytes.NewReader(whole), strings.NewReader("!")),
		"is damaged, by its own word": io.MultiReader(bytes.NewReader(whole), iotest.ErrReader(errors.New("damaged"))),
	} {
		if Read(source, len(whole), describe(new([]row))) {
			t.Errorf("a source that %s was taken", name)
		}
	}
}
