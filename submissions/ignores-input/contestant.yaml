name: "Sample: ignores input"
country: Kenya
group: Sample user group B
