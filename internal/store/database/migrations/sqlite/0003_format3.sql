-- +goose Up

ALTER TABLE "conversations" DROP COLUMN "sequence";
ALTER TABLE "executors" ADD COLUMN "last_seen_at" datetime NULL;

-- No lock keeps two processes from starting the same migration. This rolls the second back.
CREATE UNIQUE INDEX "format_version_id" ON "formats" ("version_id");
