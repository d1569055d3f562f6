"""Each language as NLLB, M2M100, mBART and Marian name it, checked against the lists in transformers."""

import shlex
import sys
from types import SimpleNamespace

import pytest

from causegraph import CauseGraphWarning, InputError, Question
from causegraph.reasoning.choosing.asking import Options, in_english
from causegraph.text.language import XLMR_LANGUAGES, language_code, language_tag, shortest_code
from causegraph.training.psg.adapt import _draft
from causegraph.training.psg.adapt_settings import AdaptSettings
from causegraph.translate import codes, seq2seq
from causegraph.translate.translators import translate


@pytest.fixture(scope="module")
def nllb():
    from transformers.models.nllb.tokenization_nllb import FAIRSEQ_LANGUAGE_CODES

    return FAIRSEQ_LANGUAGE_CODES


@pytest.fixture(scope="module")
def m2m100():
    from transformers.models.m2m_100.tokenization_m2m_100 import FAIRSEQ_LANGUAGE_CODES

    return FAIRSEQ_LANGUAGE_CODES["m2m100"]


def refused(find, tags, known):
    found = set()
    for tag in tags:
        try:
            find(language_tag(tag), known)
        except InputError:
            found.add(tag)
    return found


def test_every_code_of_a_model_names_itself(nllb, m2m100):
    from transformers.models.mbart50.tokenization_mbart50 import FAIRSEQ_LANGUAGE_CODES as MBART

    assert [codes.among(language_tag(code), nllb) for code in nllb] == nllb
    assert [codes.among(language_tag(code), MBART) for code in MBART] == MBART
    assert [codes.m2m100(language_tag(code), m2m100) for code in m2m100] == m2m100


def test_each_model_takes_the_others_codes(nllb, m2m100):
    assert refused(codes.among, {*m2m100, *XLMR_LANGUAGES}, nllb) == {"br", "fy", "la"}
    shared = [code for code in m2m100 if code not in ("br", "fy")]
    assert [codes.m2m100(language_tag(codes.among(code, nllb)), m2m100) for code in shared] == shared
    assert refused(codes.m2m100, XLMR_LANGUAGES, m2m100) == set("as eo eu ku ky la om sa te ug".split())


@pytest.mark.parametrize(("lang", "code"), [("zh", "zho_Hans"), ("zh-CN", "zho_Hans"), ("zh-TW", "zho_Hant"), ("zh_HK", "zho_Hant"), ("zh-Hans-TW", "zho_Hans"), ("ZHO_hant", "zho_Hant"), ("az", "azj_Latn"), ("fil", "tgl_Latn"), ("no", "nob_Latn"), ("pt-BR", "por_Latn")])  # fmt: skip
def test_nllbs_code(nllb, lang, code):
    assert codes.among(language_tag(lang), nllb) == code


def test_scripts_in_other_families(m2m100):
    tokenizer = SimpleNamespace(get_vocab=lambda: {">>cmn_Hans<<": 1, ">>cmn_Hant<<": 2, "zh": 3})
    assert seq2seq.steering(tokenizer, "marian", "en", "zh-Hant").prefix == ">>cmn_Hant<< "
    assert seq2seq.steering(None, "t5", "en", "zh-Hant").prefix == "translate English to Traditional Chinese: "
    with pytest.warns(CauseGraphWarning, match="no code for zh-Hant"):
        assert codes.m2m100("zh-Hant", m2m100) == "zh"


def test_translators_get_the_script_and_adaptations_do_not():
    told = []

    def translator(texts, source, target):
        told.append(source)
        return ["rain"] * len(texts)

    options = Options(lang="zh-TW", translator=translator)
    in_english([Question("下雨", ["濕", "乾"], "effect")], options)
    assert told == ["zh-Hant"]
    state = SimpleNamespace(adaptations=[SimpleNamespace(lang="zh")], adaptation=lambda lang, name: lang)
    assert options.adaptation_in(state) == Options(lang="zho_Hant", translated=True).adaptation_in(state) == "zh"
    assert _draft(state, AdaptSettings("zh-TW", alignments="a.tsv")).lang == language_code("zh-TW") == "zh"
    assert shortest_code("zho_Hant") == "zh"
    command = f"cmd:{shlex.quote(sys.executable)} -c \"input(); print('{{target}}')\""
    assert translate(command, ["Rain."], "en", "zh-TW") == ["zh-Hant"]
