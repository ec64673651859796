-- +goose Up

ALTER TABLE "conversations" ADD COLUMN "sequence" integer NOT NULL DEFAULT (0);
