label: A question
color: "#6fd0ff"
