package core

import (
	"crypto/rand"
	"net"
	"testing"
	"testing/iotest"
)

func TestALongAnswerArrivesWhole(t *testing.T) {
	answer := make([]byte, longAnswer+3*trickle+5)
	_, _ = rand.Read(answer) // it never fails
	client, server := net.Pipe()
	go func() {
		for rest := answer; len(rest) > 0; rest = rest[min(len(rest), 9001):] {
			_, _ = server.Write(rest[:min(len(rest), 9001)]) // the reader finds what is missing
		}
		server.Close()
	}()
	if err := iotest.TestReader(&socket{Conn: client}, answer); err != nil {
		t.Fatalf("%.200s", err)
	}
}
