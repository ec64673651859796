-- +goose Up

ALTER TABLE "conversations" ADD COLUMN "sequence" bigint NOT NULL DEFAULT 0;
