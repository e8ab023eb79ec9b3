//go:build go1.21

package ctidh

import "log/slog"

// LogValue keeps package slog from logging the result of MarshalText.
func (k PrivateKey[T]) LogValue() slog.Value { return slog.StringValue(k.String()) }
