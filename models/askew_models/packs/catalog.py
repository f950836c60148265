"""The packs on offer: PaddlePaddle's official PP-OCR networks, each pinned to a revision and to hashes."""

import math
from dataclasses import dataclass

PUBLISHER = "PaddlePaddle"
GRAPH = "inference.onnx"
SETTINGS = "inference.yml"


@dataclass(frozen=True, slots=True)
class Pin:
    size: int
    sha256: str


@dataclass(frozen=True, slots=True)
class Network:
    repository: str
    """Its name under the publisher on Hugging Face, and the name of its folder on disk."""
    revision: str
    graph: Pin
    settings: Pin

    @property
    def files(self) -> dict[str, Pin]:
        return {SETTINGS: self.settings, GRAPH: self.graph}


@dataclass(frozen=True, slots=True)
class Pack:
    name: str
    title: str
    """What it reads, for the user."""
    scripts: tuple[str, ...]
    """ISO 15924 codes."""
    letter: str
    """One that its recognizer must know, which tells it from another pack's."""
    recognizer: Network
    detector: Network | None = None

    @property
    def networks(self) -> tuple[Network, ...]:
        return (self.recognizer, self.detector) if self.detector else (self.recognizer,)

    @property
    def size(self) -> int:
        """Bytes to download."""
        return sum(pin.size for network in self.networks for pin in network.files.values())

    @property
    def megabytes(self) -> int:
        return math.ceil(self.size / 1e6)


_ALL = (
    Pack(
        "general",
        "Chinese, Japanese and hard pictures",
        ("Hani", "Jpan"),
        "字",
        Network(
            "PP-OCRv6_small_rec_onnx",
            "b8f84f0b80c529de40b4fbb3544b84fa7233a513",
            Pin(21_159_378, "5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634"),
            Pin(150_579, "ab078671bb49f06228eadccd34f1bb501e157f7a047095ffb943ba81512c77d1"),
        ),
        Network(
            "PP-OCRv6_small_det_onnx",
            "28fe5895c24fd108c19eb3e8479f4ab385fbfc62",
            Pin(9_880_512, "d73e0058b7a8086bbd57f3d10b8bcd4ff95363f67e06e2762b5e814fe9c9410e"),
            Pin(885, "193f435274bf9f0b5f71a929bbfbcf148282df7e633b34e7c373e8f44741b516"),
        ),
    ),
    Pack(
        "korean",
        "Korean",
        ("Hang",),
        "한",
        Network(
            "korean_PP-OCRv5_mobile_rec_onnx",
            "5c6f574b8e2230adf4287b33e736d71b9fabd28e",
            Pin(13_418_787, "92f0b7785e64fc9090106a241cf4c1eb97472824558272751b88a2a4476d3a08"),
            Pin(96_039, "f757fa1c40e99edcf27e9cce879b93eb2a51fa46f5ef39095689b8c37dd75998"),
        ),
    ),
    Pack(
        "arabic",
        "Arabic script",
        ("Arab",),
        "ع",
        Network(
            "arabic_PP-OCRv5_mobile_rec_onnx",
            "14aaedcd75825982689ecf5cd64ab33ee083215a",
            Pin(7_998_947, "799113ebf267fbe742deb99eb36e8d42c9ddc5291ceacf92add41b4d52a59110"),
            Pin(6_165, "21368419e6c016c31db55d316d59e11c128e1913e6e6fe10287084710043d3a6"),
        ),
    ),
    Pack(
        "devanagari",
        "Devanagari",
        ("Deva",),
        "क",
        Network(
            "devanagari_PP-OCRv5_mobile_rec_onnx",
            "251aec19e36739540d35e2cc943f6aa7503b98e5",
            Pin(7_912_311, "cb789212ce96c69d3e74728ae4309d179281d68cb3945d0616b67cafab41c986"),
            Pin(5_027, "9bd172dd26440c8ce94d1cde5d5baea6aefdc7cf3c5c8492e0beedef656d4e54"),
        ),
    ),
    Pack(
        "thai",
        "Thai",
        ("Thai",),
        "ก",
        Network(
            "th_PP-OCRv5_mobile_rec_onnx",
            "1d4adbbafb1034a2fd6618498575b81ea7b69f69",
            Pin(7_891_015, "27618be66018f8598ac0a526a593f9f1cebf794e7eded93428e8fb016e537f5f"),
            Pin(4_667, "f6ba7fefc38ca1ff398ddafa75d67d16e0b3757c4e6c833adffee98a981766c9"),
        ),
    ),
    Pack(
        "tamil",
        "Tamil",
        ("Taml",),
        "க",
        Network(
            "ta_PP-OCRv5_mobile_rec_onnx",
            "0db89798af0d5218fad9ea7ace0557526e9077f1",
            Pin(7_885_691, "c6d2b682d2a0ea4cb1fccdba295976f93fd439964d16cdc666cadef531accbee"),
            Pin(4_579, "88a28f5a1bb30cabe38a0985cb5e6619fa4f0c7c78e57a08274674228c5219a6"),
        ),
    ),
    Pack(
        "telugu",
        "Telugu",
        ("Telu",),
        "క",
        Network(
            "te_PP-OCRv5_mobile_rec_onnx",
            "f1197c83430241c58c64b0952b3a80366d04eeba",
            Pin(7_898_759, "8238bfc46d4cffe720ed6706e3842802467343497428693ff2bfb4e6b3caa36b"),
            Pin(4_795, "acebbe53f1831bf28ddfed75aedf58225d7aa5d09100c1d5a9140a2a53b137ce"),
        ),
    ),
)
PACKS = {pack.name: pack for pack in _ALL}
GENERAL = PACKS["general"]


def for_script(script: str) -> Pack | None:
    """The pack that reads a script, given as an ISO 15924 code."""
    return next((pack for pack in _ALL if script in pack.scripts), None)
