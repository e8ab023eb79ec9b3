//go:build go1.21

package ctidh511

import (
	"log/slog"
	"strings"
	"testing"
)

func TestSlogPrintsAPrivateKeyOnlyInsideJSON(t *testing.T) {
	key := seeded(1)
	secret, _ := key.MarshalText()
	type exposed struct{ Key *PrivateKey }
	type omitted struct {
		Key *PrivateKey `json:"-"`
	}
	for name, each := range map[string]struct {
		value     any
		jsonShows bool
	}{
		"a pointer":           {key, false},
		"a value":             {*key, false},
		"a group":             {slog.GroupValue(slog.Any("key", key)), false},
		"an embedded key":     {struct{ *PrivateKey }{key}, false},
		"an unexported field": {struct{ key *PrivateKey }{key}, false},
		"an omitted field":    {omitted{key}, false},
		"an exported field":   {exposed{key}, true},
		"a slice":             {[]*PrivateKey{key}, true},
		"a map":               {map[int]*PrivateKey{1: key}, true},
	} {
		var text, json strings.Builder
		slog.New(slog.NewTextHandler(&text, nil)).Info("", "value", each.value)
		slog.New(slog.NewJSONHandler(&json, nil)).Info("", "value", each.value)
		if strings.Contains(text.String(), string(secret)) ||
			strings.Contains(json.String(), string(secret)) != each.jsonShows {
			t.Errorf("%s is logged as\n%s%s", name, &text, &json)
		}
	}
}
