-- What gave the row its category: a value of `categories.Basis`.
ALTER TABLE transactions ADD COLUMN basis TEXT NOT NULL DEFAULT '';
-- The row's own merchant, while that is merged into another.
ALTER TABLE transactions ADD COLUMN merged_from INTEGER;
-- The shop's town, country or address, and the currency at its till, where the bank's file has columns for them.
ALTER TABLE transactions ADD COLUMN place TEXT NOT NULL DEFAULT '';
ALTER TABLE transactions ADD COLUMN paid_in TEXT NOT NULL DEFAULT '';
ALTER TABLE merchants ADD COLUMN merged_into INTEGER;

-- A balance that was typed in, at the end of its day.
ALTER TABLE accounts ADD COLUMN balance INTEGER;
ALTER TABLE accounts ADD COLUMN balance_day INTEGER;
-- Null until the user says whether it holds savings. Till then its name decides.
ALTER TABLE accounts ADD COLUMN savings INTEGER;
-- The currency that its files were read in, before the user corrected it.
ALTER TABLE accounts ADD COLUMN misread_currency TEXT NOT NULL DEFAULT '';
ALTER TABLE statement_parts ADD COLUMN balance INTEGER;
ALTER TABLE statement_parts ADD COLUMN balance_day INTEGER;

-- Charges after a cancellation, up to this day, have been dealt with.
ALTER TABLE recurring_marks ADD COLUMN settled_on TEXT;

-- Derived in the background, for merchants that no table knows.
CREATE TABLE merchant_guesses (
    merchant INTEGER PRIMARY KEY REFERENCES merchants ON DELETE CASCADE,
    -- From the user's rules for similar names.
    similar TEXT,
    nearest TEXT,
    -- 1 if `nearest` is a trade that bills on a schedule.
    bills INTEGER NOT NULL DEFAULT 0,
    -- JSON: the likeliest categories. Null until the encoder has seen the name.
    suggestions TEXT
);

-- One row: the tables and the country by which the transactions were last sorted.
CREATE TABLE sorting_state (sorted_by TEXT PRIMARY KEY);

DROP VIEW ledger;
CREATE VIEW ledger AS
SELECT id, account, day, amount, currency, description, merchant, name, pending,
    coalesce(chosen_category, paired, ruled, similar, nearest, category) AS category,
    CASE
        WHEN chosen_category IS NOT NULL THEN 'user'
        WHEN paired IS NOT NULL THEN 'pair'
        WHEN ruled IS NOT NULL THEN 'user'
        WHEN similar IS NOT NULL THEN 'similar'
        WHEN nearest IS NOT NULL THEN 'nearest'
        ELSE basis
    END AS basis,
    chosen_category IS NOT NULL AS corrected
FROM (
    SELECT t.*, m.name,
        iif(t.twin IS NULL, NULL, iif('Savings' IN (t.category, m.category), 'Savings', 'Transfer')) AS paired,
        iif(
            t.category = 'Income',
            -- Money that comes back from one's own savings is no income.
            coalesce(m.income_category, iif(m.category IN ('Transfer', 'Savings'), m.category, NULL)),
            m.category
        ) AS ruled,
        iif(t.category = 'Other' OR t.basis IN ('hint', 'schedule'), g.similar, NULL) AS similar,
        iif(t.category = 'Other' OR (t.basis = 'schedule' AND t.category != 'Rent' AND g.bills), g.nearest, NULL) AS nearest
    FROM transactions t CROSS JOIN merchants m ON m.id = t.merchant LEFT JOIN merchant_guesses g ON g.merchant = t.merchant
);
