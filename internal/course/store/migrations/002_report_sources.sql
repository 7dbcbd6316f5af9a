-- A digest of the repositories that a team's report was made from.
ALTER TABLE run_teams ADD COLUMN sources TEXT NOT NULL DEFAULT '';
