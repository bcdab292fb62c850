# Writes tests/fixtures/reference-vectors.jsonl: what the reference implementation makes of some texts.
#
#   pip install sentence-transformers && python tests/support/reference-vectors.py
import base64
import json
from pathlib import Path

from sentence_transformers import SentenceTransformer

LATIN = [
    "The spare key is under the blue pot, isn't it?",
    "Größere Haustürschlüssel kosten 12,50 € – l'été à İstanbul",
    "  parseHTTPReply()\tfails\non port 8443 🙂 ｆｕｌｌ ﬁ ① e\u0301\u200b!",
    "Our ferry to the island leaves at nine, and the last one back is at six. " * 12,
]
OTHER_SCRIPTS = [
    "Запасной ключ лежит под синим горшком.",
    "Το εφεδρικό κλειδί είναι κάτω από τη γλάστρα.",
    "المفتاح الاحتياطي تحت الأصيص الأزرق.",
    "המפתח הרזרבי נמצא מתחת לעציץ הכחול.",
    "अतिरिक्त चाबी नीले गमले के नीचे है।",
    "กุญแจสำรองอยู่ใต้กระถางสีฟ้า",
    "备用钥匙在蓝色花盆下面。",
    "スペアキーは青い植木鉢の下にあります。",
    "여분의 열쇠는 파란 화분 밑에 있어요.",
    "სათადარიგო გასაღები ლურჯი ქოთნის ქვეშაა.",
    "Պահեստային բանալին կապույտ ծաղկամանի տակ է։",
]
MODELS = {
    "english": ("sentence-transformers/all-MiniLM-L6-v2", LATIN + OTHER_SCRIPTS[6:9]),
    "multilingual": ("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", LATIN + OTHER_SCRIPTS),
    "e5": ("intfloat/e5-small-v2", ["query: " + text for text in LATIN]),
}

lines = []
for name, (repo, texts) in MODELS.items():
    model = SentenceTransformer(repo, device="cpu")
    model.max_seq_length = 128
    for text, vector in zip(texts, model.encode(texts)):
        tokens = model.tokenizer(text, truncation=True, max_length=128)["input_ids"]
        signed_bytes = (vector / abs(vector).max() * 127).round().astype("int8").tobytes()
        row = {"model": name, "text": text, "tokens": tokens, "vector": base64.b64encode(signed_bytes).decode()}
        lines.append(json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n")
(Path(__file__).parent.parent / "fixtures/reference-vectors.jsonl").write_text("".join(lines))
