"""Values as JSON data: records, the codec and its schema. It knows no game by name."""
