"""The learners and rules that the shipped article model was compared with. `benchmarks.articles` runs them."""

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from pagesight.training.article.body import held_out_first_tables, training_rows
from pagesight.transforms.extract.article.body import FIRST_PASS, body_chances, read_lexicon
from pagesight.transforms.extract.article.body_text import body_text
from pagesight.transforms.extract.article.headline import without_site_name
from pagesight.transforms.extract.article.page import ArticlePage
from pagesight.transforms.extract.article.passages import Passages
from pagesight.transforms.extract.article.selection import THRESHOLD, select_body
from pagesight.transforms.extract.view import View


def other_records(examples, model):
    """A function from a page to a partial record by each learner. `model` is the one fitted to `examples`."""
    classifiers, lexicon = _fit_classifiers(examples), read_lexicon(model)

    def records(captured):
        view = View(captured)
        passages = Passages(view)
        if not len(passages):
            return {}
        page = ArticlePage(view, passages)
        marks, body, every = page.landmarks, page.body(), np.arange(len(passages))
        table = body.first_table(lexicon)
        chances = {
            "body: element with the most prose": 1.0 * ((marks.story_first <= every) & (every <= marks.story_last)),
            **{f"body: {name}": each.predict_proba(table.rows)[:, 1] for name, each in classifiers.items()},
            "body: boosted trees, one pass": table.chances(model, FIRST_PASS),
        }
        chosen = {name: select_body(passages, marks, each, [marks.title]) for name, each in chances.items()}
        chosen["body: two passes, no rules"] = np.flatnonzero(body_chances(body, model) > THRESHOLD).tolist()
        return {name: {"body": body_text(passages, each)} for name, each in chosen.items()} | _headlines(page)

    return records


def _fit_classifiers(examples):
    bodies = [body for example in examples for body in example.bodies]
    sites = [example.site for example in examples for _ in example.bodies]
    rows, labels, weights = training_rows(bodies, held_out_first_tables(bodies, sites))
    logistic = make_pipeline(FunctionTransformer(_compressed), StandardScaler(), LogisticRegression(C=0.01, tol=1e-3))
    forest = RandomForestClassifier(50, min_samples_leaf=5, max_samples=20_000, random_state=0)
    return {
        "logistic regression": logistic.fit(rows, labels, logisticregression__sample_weight=weights),
        "random forest": forest.fit(rows, labels, sample_weight=weights),
    }


def _compressed(rows):
    """Sizes and counts have long tails, and a missing value says something of its own."""
    return np.hstack((np.arcsinh(np.nan_to_num(rows)), np.isnan(rows)))


def _headlines(page):
    shown, titles = page.passages.texts[page.landmarks.title], page.stated.titles

    def first_of(*sources):
        title = next((titles[source] for source in sources if source in titles), shown)
        return {"headline": [title, *without_site_name(title)][-1]}

    return {
        "headline: on screen, by rule": {"headline": shown},
        "headline: OpenGraph first": first_of("og", "item"),
        "headline: JSON-LD or microdata first": first_of("item"),
    }
