//go:build go1.21

package ctidh

import "log/slog"

// LogValue keeps package slog from calling MarshalText, where the key itself is what is logged.
func (n privateName[T]) LogValue() slog.Value { return slog.StringValue(n.name()) }
