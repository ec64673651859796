-- +goose Up

ALTER TABLE "conversations" DROP COLUMN "sequence";
ALTER TABLE "executors" ADD COLUMN "last_seen_at" datetime NULL;
