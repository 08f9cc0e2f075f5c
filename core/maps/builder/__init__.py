"""Works out a campaign map from heights, rivers and places. Only this needs scipy."""
