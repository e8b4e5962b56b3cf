-- Runs after the item tables are updated: history, evidence, pages, and what the next run is compared with.
CREATE OR REPLACE TEMP TABLE priced AS
SELECT products.* REPLACE (seen.run_id AS run_id), seen.fetched_at AS observed_at
FROM products JOIN seen USING (source, item_id) WHERE seen.news <> 'name';

DELETE FROM evidence USING seen
WHERE (evidence.source, evidence.item_id) = (seen.source, seen.item_id)
    AND (seen.news = 'whole' OR seen.news = 'price' AND evidence.field IN ('price', 'regular_price'));
DELETE FROM evidence USING gone WHERE (evidence.source, evidence.item_id) = (gone.source, gone.item_id);
INSERT INTO evidence BY NAME
SELECT e.* EXCLUDE (position), seen.item_id, seen.url
FROM staged_evidence e JOIN seen USING (source, page_id, position)
WHERE seen.news = 'whole' OR seen.news = 'price' AND e.field IN ('price', 'regular_price');

INSERT INTO price_history BY NAME
SELECT item_id, source, run_id, url, observed_at, price, regular_price, currency, availability
FROM priced ORDER BY source, item_id;

INSERT INTO price_changes BY NAME
SELECT item_id, source, priced.run_id, priced.url, priced.name, observed_at AS changed_at,
    items.price AS old_price, priced.price AS new_price, regular_price, coalesce(priced.currency, items.currency) AS currency
FROM priced JOIN internal.items USING (source, item_id)
WHERE priced.price <> items.price AND coalesce(priced.currency = items.currency, true)
    -- If the page still reads as before, a user's correction moved the price, and the shop did not.
    AND NOT EXISTS (
        FROM evidence e
        WHERE (e.source, e.item_id, e.field, e.origin) = (priced.source, priced.item_id, 'price', 'correction')
            AND try_cast(e.disagreement AS DECIMAL(18, 6)) = items.price
    );

INSERT INTO availability_changes BY NAME
SELECT item_id, source, run_id, priced.url, priced.name, observed_at AS changed_at,
    items.availability AS old_availability, priced.availability AS new_availability
FROM priced JOIN internal.items USING (source, item_id) WHERE priced.availability <> items.availability;

INSERT INTO article_revisions BY NAME
WITH edited AS (FROM articles SEMI JOIN (FROM seen WHERE news = 'whole' AND NOT listed) USING (source, item_id)),
last AS (
    FROM article_revisions SEMI JOIN edited USING (source, item_id)
    QUALIFY revision = max(revision) OVER (PARTITION BY source, item_id)
)
SELECT item_id, source, edited.run_id, edited.url, coalesce(revision, 0) + 1 AS revision, last_seen_at AS observed_at,
    edited.headline, edited.body, edited.date_modified
FROM edited LEFT JOIN last USING (source, item_id)
WHERE revision IS NULL OR edited.headline IS DISTINCT FROM last.headline OR edited.body IS DISTINCT FROM last.body;

DELETE FROM removed_items USING seen WHERE (removed_items.source, removed_items.item_id) = (seen.source, seen.item_id);
INSERT INTO removed_items BY NAME
SELECT item_id, source, run_id, type, url, name, last_seen_at, started_at AS removed_at, reason FROM gone WHERE NOT removed;

INSERT INTO internal.items BY NAME
SELECT source, item_id, type, run_id AS first_run_id, first_seen_at FROM seen ANTI JOIN internal.items USING (source, item_id);
UPDATE internal.items
SET url = seen.url, name = seen.name, page_id = seen.page_id, page_url = seen.page_url, listed = seen.listed
FROM seen WHERE (items.source, items.item_id) = (seen.source, seen.item_id) AND seen.news = 'whole';
UPDATE internal.items SET last_seen_at = seen.fetched_at, removed = false
FROM seen WHERE (items.source, items.item_id) = (seen.source, seen.item_id);
UPDATE internal.items
SET price = coalesce(priced.price, items.price), currency = coalesce(priced.currency, items.currency),
    availability = coalesce(priced.availability, items.availability)
FROM priced WHERE (items.source, items.item_id) = (priced.source, priced.item_id);
UPDATE internal.items SET removed = true FROM gone WHERE (items.source, items.item_id) = (gone.source, gone.item_id);

UPDATE internal.sightings SET live = false
FROM asked WHERE (sightings.source, sightings.page_id) = (asked.source, asked.page_id) AND asked.status = 'ok' AND live;
DELETE FROM internal.sightings s USING staged_sightings n
WHERE (s.source, s.type, s.page_id, s.key) = (n.source, n.type, n.page_id, n.key);
INSERT INTO internal.sightings BY NAME SELECT * EXCLUDE (run_id, position, page_url), true AS live FROM staged_sightings;

CREATE OR REPLACE TEMP TABLE outdated AS
SELECT source, page_id FROM asked WHERE status IN ('ok', 'not_found', 'duplicate', 'disallowed')
UNION SELECT source, page_id FROM gone WHERE NOT listed;
DELETE FROM current_pages p USING outdated o WHERE (p.source, p.page_id) = (o.source, o.page_id);
INSERT INTO current_pages BY NAME
SELECT source, run_id, page_id, url, final_url, title, page_type, noindex, fetched_at, batch FROM asked WHERE status = 'ok';

-- Links are the bulk of a day, and most pages have the ones they had, so only pages whose digest changed are rewritten.
-- Without the second hash, two links that both turn nofollow would cancel out.
CREATE OR REPLACE TEMP TABLE relinked AS
SELECT source, page_id, now.digest
FROM outdated
LEFT JOIN (
    SELECT source, page_id, bit_xor(hash(hash(url, target, text, nofollow))) AS digest
    FROM staged_links SEMI JOIN (FROM asked WHERE status = 'ok') USING (source, page_id) GROUP BY ALL
) now USING (source, page_id)
LEFT JOIN internal.link_digests last USING (source, page_id)
WHERE now.digest IS DISTINCT FROM last.digest;
DELETE FROM links l USING relinked r WHERE (l.source, l.page_id) = (r.source, r.page_id);
DELETE FROM internal.link_digests d USING relinked r WHERE (d.source, d.page_id) = (r.source, r.page_id);
INSERT INTO internal.link_digests FROM relinked WHERE digest IS NOT NULL;
INSERT INTO links BY NAME SELECT * EXCLUDE (run_id) FROM staged_links SEMI JOIN relinked USING (source, page_id);
