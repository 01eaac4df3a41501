name: "Sample: partial points"
country: United States
group: Sample user group B
