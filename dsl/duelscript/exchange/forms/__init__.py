"""Forms for entries and fighters: what their controls are, what they hold, and the text that they write."""
