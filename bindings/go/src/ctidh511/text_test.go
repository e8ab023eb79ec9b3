package ctidh511

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestFmtNeverPrintsAPrivateKey(t *testing.T) {
	key := seeded(1)
	shared := key.Public()
	type holder struct{ hidden PrivateKey }
	for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%x", "%d"} {
		for _, value := range []any{key, *key} {
			if got := fmt.Sprintf(verb, value); got != "Ctidh511_PrivateKey" {
				t.Errorf("%s prints %s", verb, got)
			}
		}
		if got := fmt.Sprintf(verb, *shared); got != "Ctidh511_PublicKey" {
			t.Errorf("%s prints the result of an action as %s", verb, got)
		}
		printed := fmt.Sprintf(verb, key.Bytes()[:8])
		exponents := strings.Trim(strings.TrimPrefix(printed, "[]byte"), "[]{}")
		if strings.Contains(fmt.Sprintf(verb, holder{*key}), exponents) {
			t.Errorf("%s prints a key in a field", verb)
		}
	}
}

func TestKeysAreStoredAsBase64(t *testing.T) {
	type pair struct {
		Secret *PrivateKey
		Key    *PublicKey
	}
	stored, restored := pair{seeded(2), seeded(2).Public()}, pair{}
	encode := base64.StdEncoding.EncodeToString
	want := fmt.Sprintf(`{"Secret":%q,"Key":%q}`,
		encode(stored.Secret.Bytes()), encode(stored.Key.Bytes()))
	if got, err := json.Marshal(stored); err != nil || string(got) != want {
		t.Errorf("got %s and %v, not %s", got, err, want)
	}
	if err := json.Unmarshal([]byte(want), &restored); err != nil {
		t.Fatal(err)
	}
	if *restored.Secret != *stored.Secret || *restored.Key != *stored.Key {
		t.Error("a key changed")
	}
}

func TestTheTextOfAPrivateKeyIsChecked(t *testing.T) {
	encode := base64.StdEncoding.EncodeToString
	key, text := new(PrivateKey), encode(seeded(2).Bytes())
	if err := key.UnmarshalText([]byte(text[:64] + "\r\n" + text[64:] + "\n")); err != nil {
		t.Error("line breaks are refused:", err)
	}
	for bad, want := range map[string]error{
		"":                                     ErrPrivateKeySize,
		encode(make([]byte, PrivateKeySize-1)): ErrPrivateKeySize,
		encode(make([]byte, PrivateKeySize+1)): ErrPrivateKeySize,
		encode(bytes.Repeat([]byte{100}, PrivateKeySize)): ErrPrivateKeyRange,
	} {
		if got := key.UnmarshalText([]byte(bad)); got != want {
			t.Errorf("%q gives %v, not %v", bad, got, want)
		}
	}
	got := fmt.Sprint(key.UnmarshalText([]byte(text[:9] + "!" + text[10:])))
	if !strings.Contains(got, "offset 9") {
		t.Errorf("%q does not say where the text is wrong", got)
	}
	if *key != *seeded(2) {
		t.Error("a failure changed the key")
	}
}
