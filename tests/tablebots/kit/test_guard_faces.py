from xml.etree import ElementTree

from robots.engine import GUARDS
from tablebots.kit.guard_faces import GUARD_FACES
from tablebots.kit.portraits import portrait_svg


def test_each_guard_has_a_face_of_its_own():
    assert list(GUARD_FACES) == list(GUARDS)
    assert len(set(GUARD_FACES.values())) == len(GUARDS)
    for name, face in GUARD_FACES.items():
        assert face in portrait_svg(name)
        assert len(ElementTree.fromstring(portrait_svg(name)))
