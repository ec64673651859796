// Package ent has a struct for the rows of each of Amber's tables, generated from ent/schema. The
// package of each table has its column names and its predicates. Package database reads and writes them.
package ent

//go:generate go run ./codegen
