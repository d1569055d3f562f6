"""The baseline for speed: XLM-R large as transformers runs it, in float32 with 24 layers and batches of 32.

Run as a program, it loads the model and scores one question.
"""

from collections.abc import Callable, Sequence

NAME = "FacebookAI/xlm-roberta-large"


def plain_scorer() -> Callable[[Sequence[str]], object]:
    import torch
    from transformers import AutoModel, AutoTokenizer, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    tokenizer = AutoTokenizer.from_pretrained(NAME, local_files_only=True)
    model = AutoModel.from_pretrained(NAME, local_files_only=True, add_pooling_layer=False).eval()

    def score(texts: Sequence[str]) -> object:
        with torch.inference_mode():
            batches = (
                tokenizer(list(texts[at : at + 32]), padding=True, return_tensors="pt")
                for at in range(0, len(texts), 32)
            )
            return [model(**batch).last_hidden_state.mean(1) for batch in batches]

    return score


if __name__ == "__main__":
    plain_scorer()(["It rained, <mask> the road was wet.", "It rained, <mask> the phone rang."])
