// Package ent is the generated access to Amber's tables, which ent/schema describes.
package ent

//go:generate go tool ent generate ./schema
