"""Zero-shot facebook/bart-large-mnli: a JSON list of texts in, their actions and the seconds taken out.

It runs in a process of its own, as it needs torch, which would slow spaCy's import in the other measurements.
"""

import json
import sys
import time

import torch
from transformers import pipeline

MEANINGS = {
    "working on a difficult task": "advance",
    "giving allies an advantage": "aid",
    "helping with an ally's action": "assist",
    "attacking an enemy": "attack",
    "removing an adverse condition": "clear",
    "holding back a growing problem": "deescalate",
    "waiting to act later": "delay",
    "trying to act earlier next round": "initiative",
    "moving or handling an object": "interact",
    "defending or hindering an enemy": "obstruct",
    "readying an action for a trigger": "ready",
    "healing or resting": "recovery",
    "slowing an enemy down": "slow",
    "running away": "withdraw",
    "only talking or thinking": "none",
}

if __name__ == "__main__":
    torch.set_num_threads(1)
    classify = pipeline("zero-shot-classification", model="facebook/bart-large-mnli")
    texts, began = json.load(sys.stdin), time.perf_counter()
    answers = [
        classify(text, list(MEANINGS), hypothesis_template="The character is {}.", batch_size=15) for text in texts
    ]
    print(json.dumps([[MEANINGS[answer["labels"][0]] for answer in answers], time.perf_counter() - began]))
