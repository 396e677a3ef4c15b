# Libraries and embedded data of the readers, writers and scenes.
