package ctidh

import "fmt"

// Each key embeds its name, so that a value prints as a pointer does. A method on the value itself
// would copy the key to the stack, out of the reach of Reset.
type (
	publicName[T Tag]  struct{}
	privateName[T Tag] struct{}
)

func (publicName[T]) name() string  { return schemeOf[T]().typePrefix + "PublicKey" }
func (privateName[T]) name() string { return schemeOf[T]().typePrefix + "PrivateKey" }

// String names the type.
func (*PublicKey[T]) String() string { return publicName[T]{}.name() }

// String names the type, and never shows the key.
func (*PrivateKey[T]) String() string { return privateName[T]{}.name() }

// Format prints String for every verb, since the key may be a shared secret.
func (n publicName[T]) Format(state fmt.State, _ rune) { fmt.Fprint(state, n.name()) }

// Format prints String for every verb.
func (n privateName[T]) Format(state fmt.State, _ rune) { fmt.Fprint(state, n.name()) }
