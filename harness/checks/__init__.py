"""The criteria that every assignment may switch on: rules, style and the student's own tests."""
