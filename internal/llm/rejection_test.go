package llm

import (
	"net/http"
	"testing"
	"time"
)

func TestRequestedWait(t *testing.T) {
	for body, want := range map[string]time.Duration{
		`[{"error":{"details":[{"retryDelay": "37s"}]}}]`:        37 * time.Second,
		`{"error":{"message":"Please try again in 1m2.5s."}}`:    62500 * time.Millisecond,
		`{"error":{"message":"Please try again in 20ms."}}`:      20 * time.Millisecond,
		`{"error":{"message":"Please retry after 6 seconds."}}`:  6 * time.Second,
		`{"error":{"message":"Please try again in 5 minutes."}}`: 5 * time.Minute,
	} {
		if got := (rejection{body: body}).requestedWait(); got == nil || *got != want {
			t.Errorf("%s: got %v", body, got)
		}
	}
}

func TestRetriesOutlastMostOfAMinute(t *testing.T) {
	var total time.Duration
	for retried := range busyRetries {
		total += new(serviceError).waitAfter(retried)
	}
	if total < 40*time.Second || total > time.Minute {
		t.Errorf("the waits add up to %s", total)
	}
}

func FuzzReadRejection(f *testing.F) {
	f.Add(200, `{"choices":[{"finish_reason":"error"}]}`)
	f.Add(429, `[{"error":{"message":"retry in 99999999999h"}}]`)
	f.Fuzz(func(t *testing.T, status int, body string) {
		found, rejected := readRejection(&http.Response{StatusCode: status}, []byte(body))
		if status != http.StatusOK && (!rejected || found.status != status) {
			t.Errorf("%d was read as %+v", status, found)
		}
		if wait := found.requestedWait(); found.mayPass() && wait != nil && *wait > maxWait {
			t.Errorf("would wait %s", *wait)
		}
	})
}
