from pagesight.training.page_type.generated import generated_pages
from pagesight.training.page_type.trainer import PageTypeTrainer


def test_generated_pages_train_a_classifier_that_can_be_trained_further():
    trainer, pages = PageTypeTrainer(), list(generated_pages(share=0.06))
    examples = [trainer.example(page) for page in pages]
    model = trainer.fit([example for at, example in enumerate(examples) if at % 4], None)
    assert sum(trainer.score(model, pages[::4])) >= 0.7 * len(pages[::4])
    further = trainer.fit(examples, model)
    assert len(further.array("product/leaf_value")) > len(model.array("product/leaf_value"))
