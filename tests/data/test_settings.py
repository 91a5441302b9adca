"""Declared settings."""

from storage import Store
from tutor.data import settings
from tutor.data.settings import SOUND_ON, SettingDefinition, UserSettings


def test_no_two_settings_share_a_key():
    keys = [each.key for each in vars(settings).values() if isinstance(each, SettingDefinition)]
    assert len(keys) == len(set(keys)) > 20


def test_a_key_that_is_not_declared_survives_a_save(tmp_path):
    store = Store(tmp_path)
    store.write("settings", {"from a later release": [1]})
    UserSettings(store).set(SOUND_ON, False)
    assert store.read("settings", dict) == {"from a later release": [1], "sound": False}
